"""How the caption of a figure or table begins: "Table 2:", "Fig. S1 |", "图 3"."""

import re

_TABLE = "Table|Tab|Tabelle|Tableau|Tabla|Tabela|Tabella|Tabel|表|표"
_FIGURE = "Figure|Fig|Figura|Figuur|Abbildung|Abb|Chart|Graph|Graphique|Gráfico|Diagram|图|圖|図|그림"
LABEL = re.compile(
    r"(?![a-z])(?i:(?:Supplementary |Supplemental |Extended Data |Appendix )?"
    rf"(?:(?P<table>{_TABLE})|(?P<either>Exhibit)|{_FIGURE}))\.?"
    r"(?> ?(?:[A-Z][.-]?)?\d+(?:[.-]\d+)*[a-z]?| [IVX]+)"
    r"(?:(?P<mark>\.? ?[:：|]|\.? [–—-] |\.?—)|\.|\s|$)\s*"
)


def title_of(caption: str) -> str:
    label = LABEL.match(caption)
    return caption[label.end() :] if label else caption


def is_labelled(text: str) -> bool:
    """Not "Figure 2 shows"."""
    label = LABEL.match(text)
    return bool(label and (label["mark"] or not title_of(text)[:1].islower()))
