# The decoder only, for WOFF2.
module = 'brotlidec'
sources = files(
  'source/c/common/constants.c',
  'source/c/common/context.c',
  'source/c/common/dictionary.c',
  'source/c/common/platform.c',
  'source/c/common/transform.c',
  'source/c/dec/bit_reader.c',
  'source/c/dec/decode.c',
  'source/c/dec/huffman.c',
  'source/c/dec/state.c',
)
includes = include_directories('source/c/include')
install_subdir('source/c/include/brotli', install_dir: header_folder)
