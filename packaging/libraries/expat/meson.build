module = 'expat'
sources = files(
  'source/expat/lib/xmlparse.c',
  'source/expat/lib/xmlrole.c',
  'source/expat/lib/xmltok.c',
)
# The features are Expat's defaults, as in Debian's build.
options = {'BYTEORDER': 1234, 'XML_CONTEXT_BYTES': 1024, 'XML_DTD': 1, 'XML_GE': 1, 'XML_NS': 1}
# Where the salt of its hash tables comes from. On Windows it needs no option.
if system == 'linux'
  options += {'HAVE_GETRANDOM': 1, 'XML_DEV_URANDOM': 1}
elif system != 'windows'
  options += {'HAVE_ARC4RANDOM_BUF': 1}
endif
configure_file(output: 'expat_config.h', configuration: options)
includes = include_directories('.', 'source/expat/lib')
user_args = ['-DXML_STATIC']
install_headers(
  'source/expat/lib/expat.h',
  'source/expat/lib/expat_external.h',
  install_dir: header_folder,
)
