ladder_add_example(doubler)
