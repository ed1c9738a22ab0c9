telemetry: off
apis:
  ledger:
    root: dist/openapi.json
extends:
  - recommended-strict
