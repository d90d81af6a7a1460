"""A style with every kind of layer, which the tests and the benchmark share."""

LAYERED: dict[str, object] = {
    "fill": {"gradient": ["#fff6c0", "#f0a010"], "angle": 20},
    "bevel": {"width": 2},
    "inner_shadow": {"offset": [0, 2], "blur": 2, "color": "#00000080"},
    "outline": [{"width": 2, "color": "#401800"},
                {"width": 3, "color": {"gradient": ["#ffffff", "#a0c0ff"]}}],
    "depth": {"offset": [0, 5], "color": "#201000"},
    "shadow": [{"blur": 8, "color": "#ffc00080"}, {"offset": [3, 8], "blur": 2}],
}
