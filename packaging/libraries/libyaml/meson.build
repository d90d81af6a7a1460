module = 'yaml-0.1'
sources = files(
  'source/src/api.c',
  'source/src/dumper.c',
  'source/src/emitter.c',
  'source/src/loader.c',
  'source/src/parser.c',
  'source/src/reader.c',
  'source/src/scanner.c',
  'source/src/writer.c',
)
includes = include_directories('source/include')
numbers = version.split('.')
args = [
  '-DYAML_VERSION_MAJOR=' + numbers[0],
  '-DYAML_VERSION_MINOR=' + numbers[1],
  '-DYAML_VERSION_PATCH=' + numbers[2],
  '-DYAML_VERSION_STRING="@0@"'.format(version),
]
user_args = ['-DYAML_DECLARE_STATIC']
install_headers('source/include/yaml.h', install_dir: header_folder)
