# For Linux. musl's allocator has one lock for all threads, and maps and unmaps memory very often.
module = 'mimalloc'
sources = files('malloc.c', 'source/src/static.c')
includes = include_directories('source/include')
args = ['-DMI_STATIC_LIB', '-ftls-model=initial-exec', '-fno-builtin-malloc']
