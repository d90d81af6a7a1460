# Only the part that finds directions and mirror images. The tables come with the source.
module = 'fribidi'
sources = files(
  'source/lib/fribidi-bidi-types.c',
  'source/lib/fribidi-bidi.c',
  'source/lib/fribidi-brackets.c',
  'source/lib/fribidi-mirroring.c',
  'source/lib/fribidi-run.c',
)
numbers = version.split('.')
configure_file(
  input: 'source/lib/fribidi-config.h.in',
  output: 'fribidi-config.h',
  configuration: {
    'configure_input': '',
    'PACKAGE': 'fribidi',
    'PACKAGE_NAME': 'GNU FriBidi',
    'PACKAGE_BUGREPORT': '',
    'FRIBIDI_VERSION': version,
    'FRIBIDI_MAJOR_VERSION': numbers[0],
    'FRIBIDI_MINOR_VERSION': numbers[1],
    'FRIBIDI_MICRO_VERSION': numbers[2],
    'FRIBIDI_INTERFACE_VERSION': 4,
    'SIZEOF_INT': 4,
    'FRIBIDI_MSVC_BUILD_PLACEHOLDER': '',
  },
  install_dir: header_folder,
)
includes = include_directories('.', 'source/lib')
args = ['-DHAVE_STDLIB_H', '-DHAVE_STRING_H', '-DHAVE_STRINGIZE', '-DSTDC_HEADERS']

foreach part : [
  'arabic', 'begindecls', 'bidi-types-list', 'bidi-types', 'bidi', 'brackets', 'char-sets-list',
  'char-sets', 'common', 'deprecated', 'enddecls', 'flags', 'joining-types-list', 'joining-types',
  'joining', 'mirroring', 'shape', 'types', 'unicode-version', 'unicode',
]
  install_headers('source/lib/fribidi-' + part + '.h', install_dir: header_folder)
endforeach
install_headers('source/lib/fribidi.h', install_dir: header_folder)
