"""Reading the product's public surface, in the shape that tests/data/surface-1.json has."""

import json
from html.parser import HTMLParser
from urllib.parse import urlsplit

import click

from dealer_assist.cli import main
from tests.released.fixtures import DATA

OPENAPI_FILE = DATA.parents[1] / "docs" / "openapi.json"


def released_surface():
    return json.loads((DATA / "surface-1.json").read_text(encoding="utf-8"))


def find_command(name):
    """From a name such as "dealer-assist report shift"."""
    command = main
    for word in name.split()[1:]:
        command = command.get_command(click.Context(command), word)
        assert command, f"{name} is gone"
    return command


def parameters_of(command):
    """Each option by every one of its spellings, and each argument by its position."""
    found = {}
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for position, argument in enumerate(arguments, 1):
        found[f"argument {position}"] = {"required": argument.required, "accepts": ["a value"]}
    for option in (each for each in command.params if isinstance(each, click.Option)):
        accepts = ["no value" if option.is_flag else "a value"]
        accepts += ["repeats"] if option.multiple else []
        accepts += [f"${option.envvar}"] if option.envvar else []
        accepts += list(getattr(option.type, "choices", ()))
        # A new prompt stops a script just as a new required option does.
        facts = {"required": option.required or bool(option.prompt), "accepts": accepts}
        found |= dict.fromkeys([*option.opts, *option.secondary_opts], facts)
    return found


class _FormReader(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms = url, []
        self._form = self._options = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            target = f"{given.get('method', 'get').upper()} {given.get('action') or self.url}"
            self._form = {"target": target, "fields": [], "required": [], "options": {}}
            self.forms.append(self._form)
        elif self._form and tag in ("input", "select", "textarea", "button") and "name" in given:
            self._form["fields"].append(given["name"])
            if "required" in given:
                self._form["required"].append(given["name"])
            if tag == "select":
                self._options = self._form["options"].setdefault(given["name"], [])
        elif self._form and tag == "option" and given.get("value"):
            self._options.append(given["value"])

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


def forms_in(url, html):
    reader = _FormReader(urlsplit(url).path)
    reader.feed(html)
    return reader.forms


def api_of(openapi):
    """Each route's request and answer schemas, with the named schemas that they refer to."""

    def schema_in(part):
        if "$ref" in part:
            part = openapi["components"]["responses"][part["$ref"].rpartition("/")[2]]
        return part.get("content", {}).get("application/json", {}).get("schema", {})

    routes = {
        f"{method.upper()} {path}": {
            "request": schema_in(route.get("requestBody", {})),
            "answer": schema_in(route["responses"]["200"]),
            "refusal": schema_in(route["responses"][max(route["responses"])]),
        }
        for path, methods in openapi["paths"].items()
        for method, route in methods.items()
    }
    return {"routes": routes, "schemas": openapi["components"]["schemas"]}


def schema_facts(schema, schemas, path="$"):
    """Yields (field path, keyword, value). A schema's own name is not public, so it is left out."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    for keyword in ("type", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"):
        if keyword in schema:
            yield path, keyword, schema[keyword]
    yield from ((path, "enum", value) for value in schema.get("enum", ()))
    yield from ((path, "required", name) for name in schema.get("required", ()))
    for choice in schema.get("anyOf", ()):
        yield from schema_facts(choice, schemas, path)
    for name, field in schema.get("properties", {}).items():
        yield from schema_facts(field, schemas, f"{path}.{name}")
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            yield from schema_facts(schema[keyword], schemas, f"{path}[]")
