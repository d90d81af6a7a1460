library_sources += files(
  'code_pages.c',
  'encoding.c',
  'html.c',
  'json.c',
  'json_writer.c',
  'versions.c',
  'xml.c',
  'xml_plain.c',
  'yaml.c',
  'yaml_hints.c',
  'yaml_maps.c',
  'yaml_writer.c',
  'zip.c',
)
library_sources += custom_target(
  'HTML names',
  input: 'make_html_names.py',
  output: 'html_names.c',
  command: [find_program('python3', native: true), '@INPUT@', '@OUTPUT@'],
)
subdir('decoders')
