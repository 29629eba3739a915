# Hive 3.1 and 4.0 run on Java 8. Maven fetches their jars, and Iceberg's.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - maven=3.9
  - openjdk=8
