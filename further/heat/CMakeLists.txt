ladder_add_example(heat)
