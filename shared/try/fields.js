// Makes a form's fields from a tool's input schema. Checking the values is left to the server.

import { element, quietButton } from "./dom.js";

/** @import { Json } from "./server.js" */
/** @typedef {{ node: HTMLElement, read: () => any }} Field `read` gives undefined for a blank one */

/**
 * What is required or filled in comes first, and the rest is folded away.
 * @param {Json} schema of an object
 * @param {Json} values
 * @returns {Field}
 */
export function fieldsFor(schema, values) {
  const upFront = element("div", { className: "fields" });
  const folded = element("div", { className: "fields" });
  /** @type {Map<string, Field>} */
  const fields = new Map();

  const names = new Set([...Object.keys(values), ...Object.keys(schema.properties)]);
  for (const name of names) {
    const property = schema.properties[name];
    const field = property.items?.properties ? listField(name, property, values[name]) : plainField(name, property, values[name]);
    const isUpFront = name in values || schema.required?.includes(name);
    (isUpFront ? upFront : folded).append(field.node);
    fields.set(name, field);
  }

  const more = element("details", {}, element("summary", {}, "More options"), folded);
  const read = () => Object.fromEntries([...fields].map(([name, field]) => [name, field.read()]));
  return { node: element("div", {}, upFront, more), read };
}

/**
 * A list of objects, such as a tour's legs.
 * @param {string} name
 * @param {Json} schema
 * @param {Json[]} [values]
 * @returns {Field}
 */
function listField(name, schema, values = [{}]) {
  const list = element("div", {});
  /** @type {Field[]} */
  const items = [];

  /** @param {Json} value */
  function add(value) {
    const item = fieldsFor(schema.items, value);
    items.push(item);
    const legend = element("legend", {}, `${inWords(name)}: ${items.length}`);
    list.append(element("fieldset", {}, legend, item.node));
  }

  function removeLast() {
    items.pop();
    list.lastChild?.remove();
  }

  values.forEach(add);
  const addButton = quietButton("Add one", () => add({}));
  const actions = element("div", { className: "actions" }, addButton, quietButton("Remove the last", removeLast));
  return { node: element("div", { className: "wide" }, list, actions), read: () => items.map((item) => item.read()) };
}

/**
 * @param {string} name
 * @param {Json} schema
 * @param {unknown} value
 * @returns {Field}
 */
function plainField(name, schema, value) {
  const control = controlFor(name, schema);
  control.value = [value ?? ""].flat().join(", ");
  control.title = schema.description ?? "";

  function read() {
    const text = control.value.trim();
    return text ? valueOf(text, schema) : undefined;
  }
  return { node: element("label", {}, inWords(name), control), read };
}

/**
 * @param {string} name
 * @param {Json} schema
 */
function controlFor(name, schema) {
  /** @type {string[] | undefined} */
  const choices = schema.type === "boolean" ? ["true", "false"] : schema.enum;
  if (choices) {
    const options = choices.map((choice) => new Option(inWords(String(choice)), choice));
    return element("select", {}, new Option("Default", ""), ...options);
  }
  const isDate = /_date(_from|_to)?$/.test(name);
  return element("input", { type: isDate ? "date" : "text" });
}

/**
 * Text that does not fit its type is sent as it is, so that the server can say what is wrong.
 * @param {string} text
 * @param {Json} schema
 * @returns {unknown}
 */
function valueOf(text, schema) {
  if (schema.type === "array") return text.split(",").map((item) => valueOf(item.trim(), schema.items));
  if (schema.type === "boolean") return text === "true";
  const wantsNumber = schema.type === "integer" || schema.type === "number";
  return wantsNumber && /^\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** `from_airport` as "From airport". */
function inWords(/** @type {string} */ name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}
