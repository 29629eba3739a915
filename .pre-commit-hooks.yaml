- id: ddlport-check
  name: ddlport check
  description: Reports table definitions that would not run or convert. Needs ddlport on the PATH.
  entry: ddlport check --diagnostics concise
  language: system
  files: '(?i)\.(sql|hql|q|ddl|sas)$'
  require_serial: true
