"""Jon Bosak's XML, which is TEI in all but its names."""

from lxml import etree

from playhand.readers.xml import Element

_NAMES = {"SPEECH": "sp", "SPEAKER": "speaker", "LINE": "l", "STAGEDIR": "stage", "PLAY": "text"}
_DIVISIONS = {"ACT": "act", "SCENE": "scene", "INDUCT": "induction", "PROLOGUE": "prologue"}
_DIVISIONS |= {"EPILOGUE": "epilogue"}


def as_tei(root: Element) -> Element:
    """All else, such as titles and the cast, becomes a heading, which is not spoken."""
    for element in root.iter():
        if element.tag in _DIVISIONS:
            element.set("type", _DIVISIONS[str(element.tag)])
        element.tag = "div" if element.tag in _DIVISIONS else _NAMES.get(str(element.tag), "head")
    tei = etree.Element("TEI")
    tei.append(root)
    return tei
