import { apiURL, get, mediaURL, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h, picture } from "../core/dom.js";
import { counted } from "../core/format.js";
import { icon } from "../core/icons.js";
import { ask, field, showError, toast } from "../core/overlays.js";
import { go } from "../core/router.js";

/** @typedef {{id: string, version?: string, region?: string}} FaceInAsset */
/** @typedef {{id: string, name?: string, hidden: boolean, count: number, cover?: FaceInAsset}} Person */
/** @typedef {{total: number, hiddenCount: number, people: Person[]}} PeoplePage */
/** @typedef {import("../core/overlays.js").Action} Action */

/** How many people a dialog offers to choose from. */
const mostChoices = 300;

/** @param {{id: string}} person */
export function personURL({ id }) {
  return `/people/${id}`;
}

/**
 * A round picture of a face, or of the whole photo if it is not known where the face is.
 * @param {FaceInAsset | undefined} face
 */
export function facePicture(face) {
  if (!face?.version) return h("span", { class: "cover face" }, icon("person"));
  const { id, region, version } = face;
  const image = picture(region ? apiURL(`assets/${id}/face`, { region, v: version }) : mediaURL(face, "thumbnail"));
  image.loading = "lazy";
  return h("span", { class: "cover face" }, image);
}

/**
 * @param {{id: string}} person
 * @param {object} change
 * @returns {Promise<Person>}
 */
export function changePerson(person, change) {
  return send("PATCH", `people/${person.id}`, change).finally(announceChange);
}

/**
 * Asks for a name, and suggests those that people have.
 * @param {{title: string, note?: string, value?: string, isOptional?: boolean}} options
 * @param {(name: string) => Promise<unknown>} submit
 */
export function askForName({ title, note, value = "", isOptional = false }, submit) {
  const attributes = { list: "known-names", maxlength: 200, autocomplete: "off", dir: "auto" };
  const input = h("input", { type: "text", required: !isOptional, value, ...attributes });
  const names = h("datalist", { id: "known-names" });
  const options = { title, confirm: "Save", submit: () => submit(input.value.trim()) };
  ask(options, field("Name", input), names, note && h("p", {}, note));
  input.select();
  get("people", { limit: mostChoices }).then((/** @type {PeoplePage} */ { people }) => {
    names.append(...people.filter(({ name }) => name).map(({ name }) => h("option", { value: name })));
  }, showError);
}

/** @param {Person} person */
export function askToRename(person) {
  const note = "If someone has this name already, the two become one person.";
  askForName({ title: person.name ? "Change the name" : "Who is this?", note, value: person.name }, async (name) =>
    followIfShown(person, await changePerson(person, { name })),
  );
}

/**
 * A person who has been merged into another has no page any more.
 * @param {Person} before
 * @param {Person} after
 */
function followIfShown(before, after) {
  if (location.pathname === personURL(before) && after.id !== before.id) go(personURL(after), { replace: true });
}

/** @param {Person} person */
async function askToMerge(person) {
  /** @type {PeoplePage} */
  const { people } = await get("people", { limit: mostChoices });
  const others = people.filter(({ id }) => id !== person.id);
  if (others.length === 0) return toast("There is nobody else");
  const boxes = others.map(({ id }) => h("input", { type: "checkbox", value: id }));
  const choices = others.map(({ cover, name, count }, index) =>
    h("label", {}, boxes[index], facePicture(cover), h("span", { dir: "auto" }, name ?? counted(count))),
  );
  const submit = async () => {
    const merge = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    if (merge.length === 0) throw new Error("Choose at least one");
    followIfShown(person, await changePerson(person, { merge }));
  };
  const title = `Who else is ${person.name ?? "this person"}?`;
  return ask({ title, confirm: "Merge", submit }, h("div", { class: "face-choices" }, ...choices));
}

/**
 * @param {Person} person
 * @returns {Action[]}
 */
export function personActions(person) {
  const setHidden = () =>
    changePerson(person, { hidden: !person.hidden }).then((changed) => {
      const undo = () => changePerson(changed, { hidden: person.hidden }).catch(showError);
      if (changed.hidden) toast("Hidden. The photos stay in the library.", { undo });
    }, showError);
  return [
    { label: person.name ? "Change the name…" : "Add a name…", icon: "edit", run: () => askToRename(person) },
    { label: "Merge with…", icon: "people", run: () => askToMerge(person).catch(showError) },
    person.hidden
      ? { label: "Show this person", icon: "show", run: setHidden }
      : { label: "Hide this person", icon: "hide", run: setHidden },
  ];
}

/**
 * What can be said of the people in some assets.
 * @param {string[]} ids
 * @param {Person | undefined} person The one whose page they are on.
 * @param {() => void} didAct
 * @returns {Record<string, Action | undefined>}
 */
export function taggingActions(ids, person, didAct) {
  const tag = () =>
    askForName({ title: `Who is in ${counted(ids.length)}?` }, (name) =>
      send("POST", "people", { name, ids }).then(didAct).finally(announceChange),
    );
  if (!person) return { tag: { label: "Add a person…", icon: "person", run: tag } };
  const note = "With no name, they become a new person.";
  const split = () =>
    askForName({ title: "Who is this?", note, isOptional: true }, (name) =>
      changePerson(person, name ? { split: ids, name } : { split: ids }).then(didAct),
    );
  const remove = () => changePerson(person, { remove: ids }).then(didAct, showError);
  return {
    notPerson: { label: `Not ${person.name ?? "this person"}`, icon: "remove", run: remove },
    split: { label: "Someone else…", icon: "people", run: split },
  };
}
