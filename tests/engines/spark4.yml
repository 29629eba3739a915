# Spark 4, whose jars also hold Hive 2.3. Spark 3.5 is in ../environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - pyspark=4.1.2
  - python=3.11
