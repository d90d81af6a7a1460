module = 'libdeflate'
sources = files(
  'source/lib/adler32.c',
  'source/lib/arm/cpu_features.c',
  'source/lib/crc32.c',
  'source/lib/deflate_compress.c',
  'source/lib/deflate_decompress.c',
  'source/lib/utils.c',
  'source/lib/x86/cpu_features.c',
  'source/lib/zlib_compress.c',
  'source/lib/zlib_decompress.c',
)
includes = include_directories('source')
install_headers('source/libdeflate.h', install_dir: header_folder)
