library_sources += files(
  'assembly.c',
  'binary.c',
  'formats.c',
  'frames.c',
  'json.c',
  'json_walk.c',
  'reading.c',
  'record_reader.c',
  'records.c',
  'text.c',
  'writing.c',
  'xml.c',
)
