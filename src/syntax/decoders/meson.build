library_sources += files('decoder.c', 'names.c', 'system.c')
library_sources += custom_target(
  'decoder tables',
  input: 'make_decoder_tables.py',
  output: 'decoder_tables.c',
  command: [find_program('python3', native: true), '@INPUT@', '@OUTPUT@'],
)
