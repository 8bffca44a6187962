"""The words of claims. Each joins a definition in `encodings` to its algorithm in `core`."""
