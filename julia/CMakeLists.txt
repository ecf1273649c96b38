ladder_add_example(julia)
