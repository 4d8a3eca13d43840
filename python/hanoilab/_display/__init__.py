"""Files, and the optional packages behind them."""
