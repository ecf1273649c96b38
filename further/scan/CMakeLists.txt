ladder_add_example(scan)
