game: rough-magic
title: The chandlery
sides:
  Investigators:
    - use: characters/ines-varga.yaml
    - use: characters/old-tamsin.yaml
    - use: characters/bram-holloway.yaml
  Cult:
    - use: characters/the-candlemaker.yaml
    - use: characters/kiln-golem.yaml
    - {use: characters/wick-runner.yaml, count: 3}
