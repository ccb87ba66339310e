"""import-linter holds the layers. This holds the rest of the layout."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_even_for_types():
    graph = grimp.build_graph("bot", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 200
