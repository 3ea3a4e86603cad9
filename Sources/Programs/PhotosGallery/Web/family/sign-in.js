import { reasonOf, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { field } from "../core/overlays.js";

const problem = h("p", { class: "problem", role: "alert" });
const plainText = { autocapitalize: "none", autocorrect: "off", spellcheck: "false", required: true };
const name = h("input", { type: "text", name: "name", autocomplete: "username", ...plainText });
const password = h("input", { type: "password", name: "password", autocomplete: "current-password", required: true });
const button = h("button", { class: "button primary" }, "Sign in");
const form = h("form", {}, field("Name", name), field("Password", password), problem, button);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  try {
    const { key } = await send("POST", "sign-in", { name: name.value, password: password.value });
    // This page also stands in for any view that needs a sign-in, which then opens.
    const view = location.pathname === "/sign-in" || location.search.includes("token=") ? "/" : location.href;
    history.replaceState(null, "", Object.assign(new URL(view, location.href), { hash: `key=${key}` }));
    location.reload();
  } catch (error) {
    problem.textContent = reasonOf(error);
    button.disabled = false;
  }
});

// An app on the home screen has no address bar to open the link in.
const link = h("input", { type: "text", name: "link", autocomplete: "off", ...plainText });
const open = h("button", { class: "button" }, "Open");
const linkForm = h("form", {}, field("The link that photokit serve printed", link), open);
linkForm.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(`/?${new URLSearchParams({ token: link.value.trim().replace(/^.*token=/, "") })}`);
});

document.body.append(
  h(
    "div",
    { class: "entrance" },
    h("img", { class: "loaded", src: "/static/icon.svg", alt: "" }),
    h("h1", {}, "Sign in to Photos"),
    form,
    h("details", {}, h("summary", {}, "I run this gallery"), linkForm),
  ),
);
name.focus();
