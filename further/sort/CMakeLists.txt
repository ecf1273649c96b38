ladder_add_example(sort)
