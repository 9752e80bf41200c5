"""Reading what people type: documents, checked models and lengths of time."""
