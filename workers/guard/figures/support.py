"""What the model says that a slide's numbers rest on."""

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Working(_Strict):
    shown: str = Field(description='As on the slide: "+9.1%"')
    formula: str = Field(
        description='Of plain numbers that stand in the cited evidence or here, or cells: "9373/8589-1", '
        '"95/(1+18%)", "sum(t1!B2:B9)". Has + - * / ^ sum mean median min max count abs round floor(x,step) '
        'ceil(x,step) days("2025-01-31","2025-03-01")'
    )


class SpeltOut(_Strict):
    shown: str = Field(description="In digits, with any unit")
    words: str = Field(description="Quoted from the material")


class Support(_Strict):
    """What the numbers rest on. Each must stand in cited evidence (in any fair rounding or scale), have a working,
    or be declared below. Numbers from the request or already on the slide, list numbering, years from last year on,
    dates from the material and names like Q3 need nothing."""

    cites: list[str] = Field([], description='Ids of what the slide draws on: "p3", "t1", "t1!B9:C18", "q3fa9c"')
    workings: list[Working] = []
    spelt_out: list[SpeltOut] = Field([], description="Numbers and days that the material gives only in words")
    from_picture: list[str] = []
    general_knowledge: list[str] = []
    proposed: list[str] = Field([], description="Targets, dates and assumptions of your own")
    no_claim: list[str] = Field([], description="Steps, counts of what is shown, names, timings, teaching examples")
    labels_checked: list[str] = Field(
        [], description="Figures that you were told have another's label, and found on rereading to be right"
    )
    drops_caveats: bool = Field(
        False, description="The person asked for firmer wording, or a word was taken for a caveat and is none"
    )


class ShortSupport(Support):
    __doc__ = Support.__doc__

    # A small model's server can't compile a grammar of every field.
    spelt_out: SkipJsonSchema[list[SpeltOut]] = []
