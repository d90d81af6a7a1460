mode: msdf
distance_range: 6
fonts: [a.otf]
size: 32
language: zh-Hant
max_page: 1
