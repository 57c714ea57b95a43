"""The templates, in which every value is escaped unless it is marked as drawn already."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

templates = Environment(
    loader=PackageLoader("halfstreet.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render(template: str, /, **values: object) -> Markup:
    return Markup(templates.get_template(f"{template}.html").render(values))
