ladder_add_example(sparse)
