ladder_add_example(streams)
