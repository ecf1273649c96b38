ladder_add_example(matmul)
