import { get, send } from "../core/api.js";
import { announceChange } from "../core/changes.js";
import { h } from "../core/dom.js";
import { dotted } from "../core/format.js";
import { ask, field, showError, toast } from "../core/overlays.js";
import { store } from "../core/storage.js";
import { confirmEnding, formatInstant } from "../family/controls.js";
import { ListPage, row, section } from "./list-page.js";

/** @typedef {{id: string, userAgent: string, address: string, used: string, current: boolean}} SignIn */
/** @typedef {{id: string, name: string}} Person */
/**
 * @typedef {object} Account
 * @property {string} name
 * @property {boolean} owner
 * @property {boolean} hasPassword
 * @property {boolean} byToken
 * @property {SignIn[]} signIns
 * @property {Person[]} others
 */

/**
 * A person's password and sign-ins, and for the owner the other accounts.
 * @extends {ListPage<Account>}
 */
export class AccountPage extends ListPage {
  constructor() {
    super("Account");
  }

  fetchRecords() {
    return get("account");
  }

  /** @param {Account} account */
  sections(account) {
    const { name, owner, hasPassword, signIns, others } = account;
    const ownText = hasPassword
      ? "These browsers and programs have signed in with your password."
      : "With a password, you can sign in as “owner” without the gallery's link.";
    const familyText = "Each person has a library of their own, and sees only what is shared with them.";
    return [
      section(
        `Signed in as ${name}`,
        ownText,
        signIns.map(signInRow),
        [hasPassword ? "Change password" : "Set a password", () => changePassword(account)],
        ["Sign out", signOut],
      ),
      owner && section("Family", familyText, others.map(personRow), ["Add an account", addPerson]),
    ];
  }
}

const newPasswordInput = () =>
  h("input", { type: "password", required: true, minlength: 8, autocomplete: "new-password" });
const newPasswordLabel = "Password, of 8 characters or more";

async function signOut() {
  try {
    await send("POST", "sign-out");
    store("key", null);
    location.assign("/sign-in");
  } catch (error) {
    showError(error);
  }
}

/** @param {Account} account */
function changePassword({ byToken }) {
  const current = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const password = newPasswordInput();
  const submit = async () => {
    await send("POST", "account/password", { password: password.value, current: byToken ? undefined : current.value });
    toast("The password is set, and other sign-ins have ended");
    announceChange();
  };
  ask(
    { title: "New password", confirm: "Save", submit },
    !byToken && field("Present password", current),
    field(newPasswordLabel, password),
  );
}

/** @param {SignIn} signIn */
function signInRow({ id, userAgent, address, used, current }) {
  // Each browser also names those that it descends from, so the order matters.
  const browser = ["Firefox", "Edg", "Chrome", "Safari"].find((word) => userAgent.includes(word));
  const system = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"].find((word) => userAgent.includes(word));
  const title = browser && system ? `${browser.replace("Edg", "Edge")} on ${system}` : userAgent || "A program";
  const note = dotted(current ? "This browser" : `Last used ${formatInstant(used)}`, address);
  const end = () => send("DELETE", `sign-ins/${id}`).then(announceChange, showError);
  return row({ symbol: "phone", title, note }, [!current && { label: "End this sign-in", icon: "remove", run: end }]);
}

function addPerson() {
  const name = h("input", { type: "text", required: true, maxlength: 32, autocapitalize: "none", autocomplete: "off" });
  const password = newPasswordInput();
  const submit = async () => {
    const person = await send("POST", "users", { name: name.value, password: password.value });
    toast(`${person.name} can sign in at ${location.host}`);
    announceChange();
  };
  ask({ title: "Add an account", confirm: "Add", submit }, field("Name", name), field(newPasswordLabel, password));
}

/** @param {Person} person */
function personRow({ id, name }) {
  const setPassword = () => {
    const password = newPasswordInput();
    const submit = () => send("PATCH", `users/${id}`, { password: password.value });
    ask({ title: `New password for ${name}`, confirm: "Save", submit }, field(newPasswordLabel, password));
  };
  const text = "Their sign-ins, links, phones and shared albums end. Their library stays on the server's disk.";
  const remove = () =>
    confirmEnding({ title: `Remove ${name}?`, confirm: "Remove", text }, () =>
      send("DELETE", `users/${id}`).finally(announceChange),
    );
  return row({ symbol: "person", title: name, note: "Has their own library" }, [
    { label: "Set a new password…", icon: "edit", run: setPassword },
    { label: "Remove…", icon: "remove", danger: true, run: remove },
  ]);
}
