# Only the part that breaks lines.
module = 'libunibreak'
sources = files(
  'source/src/eastasianwidthdef.c',
  'source/src/linebreak.c',
  'source/src/linebreakdata.c',
  'source/src/linebreakdef.c',
  'source/src/unibreakbase.c',
  'source/src/unibreakdef.c',
)
includes = include_directories('source/src')
install_headers('source/src/linebreak.h', 'source/src/unibreakbase.h', install_dir: header_folder)
