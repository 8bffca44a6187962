"""Questions about the equivalence class of one graph, which may be large."""
