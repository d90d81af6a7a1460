library_sources += files(
  'aliases.c',
  'bmfc.c',
  'bmfc_writer.c',
  'config.c',
  'entries.c',
  'keys.c',
  'locales.c',
  'reader.c',
  'rules.c',
  'suggest.c',
  'templates.c',
  'values.c',
)
