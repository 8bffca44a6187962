"""Pictures of graphs, as SVG, PNG, PDF and TikZ."""
