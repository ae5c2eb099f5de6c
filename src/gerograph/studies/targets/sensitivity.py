"""Local sensitivity analysis: how far a small change of a parameter moves the simulated output."""

import numpy as np

from gerograph.arrays import Floats
from gerograph.errors import GerographError
from gerograph.loaders.sbml_document import sbml_library
from gerograph.loaders.sbml_formulas import rate_symbols
from gerograph.progress import progress

CHANGE = 0.01  # of a parameter, up and down
POINTS = 201


def sensitivities(sbml: str, output: str, duration: float) -> dict[str, float]:
    """By species: the largest scaled sensitivity to a parameter of any of its reactions."""
    libsbml = sbml_library()
    document = libsbml.readSBMLFromString(sbml)
    conversion = libsbml.ConversionProperties()
    conversion.addOption("promoteLocalParameters", True)
    document.convert(conversion)
    model = document.getModel()
    reactions = list(model.getListOfReactions())
    if lawless := [r.getId() for r in reactions if not r.isSetKineticLaw()]:
        raise GerographError(f"The reaction {lawless[0]} has no rate law.")
    declared = {parameter.getId() for parameter in model.getListOfParameters()}
    parameters = [names & declared for names in rate_symbols(model).values()]
    effects = _effects(
        libsbml.writeSBMLToString(document), sorted(set().union(*parameters)), output, duration
    )
    found = dict.fromkeys((species.getId() for species in model.getListOfSpecies()), 0.0)
    for reaction, names in zip(reactions, parameters, strict=True):
        largest = max((effects[name] for name in names), default=0.0)
        for part in (
            *reaction.getListOfReactants(),
            *reaction.getListOfModifiers(),
            *reaction.getListOfProducts(),
        ):
            found[part.getSpecies()] = max(found[part.getSpecies()], largest)
    return found


def _effects(sbml: str, parameters: list[str], output: str, duration: float) -> dict[str, float]:
    """The relative change of the output's whole time course, per relative change of each."""
    try:
        import roadrunner
    except ImportError:
        raise GerographError(
            "It needs libroadrunner. Install it with: pip install 'gerograph[simulation]'"
        ) from None
    roadrunner.Logger.disableLogging()

    def course(name: str | None = None, factor: float = 1.0) -> Floats:
        simulator.resetAll()
        if name:
            simulator[name] *= factor
        return np.array(simulator.simulate(0, duration, POINTS, [output]))

    effects = {}
    try:
        simulator = roadrunner.RoadRunner(sbml)
        simulator.integrator.relative_tolerance = 1e-9
        usual = np.abs(course()).sum()
        if not 0 < usual < np.inf:
            raise GerographError(f"In the simulation, {output} stays at 0 or is not a number.")
        with progress("Simulating", len(parameters)) as advance:
            for name in parameters:
                gap = np.abs(course(name, 1 + CHANGE) - course(name, 1 - CHANGE)).sum()
                # Below this, the integrator's error would decide the ranks.
                effects[name] = round(float(gap / usual / (2 * CHANGE)), 5)
                advance(1)
    except RuntimeError as error:
        raise GerographError(
            f"The simulation failed: {str(error).split(', at ')[0][:200]}"
        ) from None
    if not np.isfinite(list(effects.values())).all() or not any(effects.values()):
        raise GerographError(f"In the simulation, {output} responds to no parameter, or diverges.")
    return effects
