annotations = absolute_import = division = print_function = unicode_literals = with_statement = generators = None
