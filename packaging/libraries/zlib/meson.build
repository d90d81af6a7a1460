# Without the functions for gzip files, which nothing calls.
module = 'zlib'
sources = files(
  'source/adler32.c',
  'source/crc32.c',
  'source/deflate.c',
  'source/inffast.c',
  'source/inflate.c',
  'source/inftrees.c',
  'source/trees.c',
  'source/zutil.c',
)
includes = include_directories('source')
install_headers('source/zconf.h', 'source/zlib.h', install_dir: header_folder)
