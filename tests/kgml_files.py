"""Pieces of made-up KGML files."""


def entry(id, *numbers):
    names = " ".join(f"hsa:{number}" for number in numbers)
    return f'<entry id="{id}" name="{names}" type="gene"><graphics name="G9"/></entry>'


def relation(start, end, *subtypes, type="PPrel"):
    inner = "".join(f'<subtype name="{name}" value="x"/>' for name in subtypes)
    return f'<relation entry1="{start}" entry2="{end}" type="{type}">{inner}</relation>'


def document(*elements, number="00001", org="hsa", doctype='SYSTEM "absent.dtd"'):
    opening = f'<pathway org="{org}" number="{number}" title="Map &amp; {number}">'
    return "\n".join(
        ['<?xml version="1.0"?>', f"<!DOCTYPE pathway {doctype}>", opening, *elements, "</pathway>"]
    )
