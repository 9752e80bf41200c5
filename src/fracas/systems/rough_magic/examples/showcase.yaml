game: rough-magic
title: The chandlery
options: {damage: by_type}
sides:
  Investigators:
    - use: characters/ines-varga.yaml
    - use: characters/old-tamsin.yaml
  Cult:
    - use: characters/the-candlemaker.yaml
    - {use: characters/wick-runner.yaml, count: 3}
