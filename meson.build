project(
  'glyphkiln',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGK_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    # Fused multiply-adds round differently, and output must not depend on the processor.
    '-ffp-contract=off',
    '-fno-math-errno',
    # Nor may it depend on whether the processor's `char` has a sign.
    '-fsigned-char',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

# A subproject gives its parent the static library and the command, and installs nothing.
is_main_project = not meson.is_subproject()
subdir('src')
if not is_main_project
  subdir_done()
endif

data = get_option('datadir')
install_headers('include/glyphkiln/glyphkiln.h', subdir: 'glyphkiln')
install_man('docs/glyphkiln.1')
install_data('docs/glyphkiln.schema.json', install_dir: data / 'glyphkiln')
install_data('src/cli/completions/_glyphkiln', install_dir: data / 'zsh/site-functions')
install_data(
  'src/cli/completions/glyphkiln.bash',
  install_dir: data / 'bash-completion/completions',
  rename: 'glyphkiln',
)
summary({'Prefix': get_option('prefix'), 'Type': get_option('buildtype')}, section: 'Build')

subdir('tests')
