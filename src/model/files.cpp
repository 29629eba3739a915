#include "model/files.h"

namespace ddlport {

Text formatName(Format format) {
  switch (format) {
    case Format::Unstated:
      return "unstated";
    case Format::Text:
      return "text";
    case Format::Csv:
      return "csv";
    case Format::Json:
      return "json";
    case Format::Lines:
      return "lines";
    case Format::Regex:
      return "regex";
    case Format::Orc:
      return "orc";
    case Format::Parquet:
      return "parquet";
    case Format::Avro:
      return "avro";
    case Format::RcFile:
      return "rcfile";
    case Format::SequenceFile:
      return "sequencefile";
    case Format::Delta:
      return "delta";
    case Format::Iceberg:
      return "iceberg";
    case Format::Hudi:
      return "hudi";
    case Format::Other:
      return "other";
  }
  return {};
}

}  // namespace ddlport
