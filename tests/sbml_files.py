"""Made-up SBML."""

from small_world import write


def annotation(owner, *bags):
    """Each bag is a qualifier, and then its addresses."""
    terms = "".join(
        f"<bqbiol:{qualifier}><rdf:Bag>"
        + "".join(f'<rdf:li rdf:resource="{address}"/>' for address in addresses)
        + f"</rdf:Bag></bqbiol:{qualifier}>"
        for qualifier, *addresses in bags
    )
    return (
        '<annotation><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns:bqbiol="http://biomodels.net/biology-qualifiers/">'
        f'<rdf:Description rdf:about="#m_{owner}">{terms}</rdf:Description></rdf:RDF></annotation>'
    )


def species(id, *bags, name="", amount=1):
    return (
        f'<species id="{id}" metaid="m_{id}" name="{name}" compartment="cell" '
        f'initialAmount="{amount}">{annotation(id, *bags) if bags else ""}</species>'
    )


def reaction(id, reactants, products, modifiers="", *, reversible="false", rate=None):
    """Ids with spaces between. With a `rate`, it is first order in the first reactant."""
    lists = "".join(
        f"<listOf{role}>"
        + "".join(f'<{tag} species="{s}"/>' for s in ids.split())
        + f"</listOf{role}>"
        for role, tag, ids in (
            ("Reactants", "speciesReference", reactants),
            ("Products", "speciesReference", products),
            ("Modifiers", "modifierSpeciesReference", modifiers),
        )
        if ids
    )
    law = rate and (
        '<kineticLaw><math xmlns="http://www.w3.org/1998/Math/MathML"><apply><times/><ci>k</ci>'
        f"<ci>{reactants.split()[0]}</ci></apply></math>"
        f'<listOfParameters><parameter id="k" value="{rate}"/></listOfParameters></kineticLaw>'
    )
    flag = f' reversible="{reversible}"' if reversible else ""
    return f'<reaction id="{id}"{flag}>{lists}{law or ""}</reaction>'


def sbml(path, all_species, reactions, *, prologue="", about=""):
    return write(
        path,
        f'<?xml version="1.0" encoding="UTF-8"?>{prologue}',
        '<sbml xmlns="http://www.sbml.org/sbml/level2/version4" level="2" version="4">',
        f'<model id="made_up" metaid="m_model">{about}',
        '<listOfCompartments><compartment id="cell" size="1"/></listOfCompartments>',
        *("<listOfSpecies>", *all_species, "</listOfSpecies>"),
        *(("<listOfReactions>", *reactions, "</listOfReactions>") if reactions else ()),
        "</model></sbml>",
    )
