# Streams refer to these from `x-oai-itemSchema`, which Redocly does not look into.
dist/openapi.json:
  no-unused-components:
    - '#/components/schemas/StreamMessageEntry'
    - '#/components/schemas/StreamMessageSignal'
