library_sources += files(
  'code_pages.c',
  'encoding.c',
  'json.c',
  'json_writer.c',
  'versions.c',
  'xml.c',
  'yaml.c',
  'yaml_hints.c',
  'yaml_maps.c',
  'yaml_writer.c',
)
subdir('decoders')
