"""Figures, printed beside their targets."""


class Verdicts:
    def __init__(self) -> None:
        self.missed = 0

    def at_most(self, what: str, figure: float, target: float) -> None:
        self.missed += figure > target
        print(f"{'MISSED' if figure > target else 'met':7}{what}: {round(figure, 2):g} (target {target:g})", flush=True)
