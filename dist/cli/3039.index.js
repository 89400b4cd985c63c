"use strict";exports.id=3039,exports.ids=[3039],exports.modules={33039:((e,t,n)=>{n.r(t),n.d(t,{toHtml:()=>c});var r=n(77598),i=n(65251);let a=`
const collator = new Intl.Collator('en', { numeric: true });
for (const heading of document.querySelectorAll('th')) {
  const button = document.createElement('button');
  button.append(...heading.childNodes);
  heading.append(button);
  heading.onclick = () => {
    const isDescending = heading.ariaSort ? heading.ariaSort === 'ascending' : heading.style.textAlign === 'right';
    for (const cell of heading.parentNode.cells) cell.ariaSort = null;
    heading.ariaSort = isDescending ? 'descending' : 'ascending';
    const body = heading.closest('table').tBodies[0];
    const getKey = (row) => row.cells[heading.cellIndex].textContent.replaceAll(',', '');
    body.append(...[...body.rows].sort((a, b) => (isDescending ? -1 : 1) * collator.compare(getKey(a), getKey(b))));
  };
}
`,o={"+":`added`,"-":`removed`},s=new i.A({html:!0,highlight:function(e){return e.replace(/\n$/,``).split(`
`).map(e=>`<span class="${o[e.charAt(0)]??``}">${s.utils.escapeHtml(e)}</span>`).join(``)}});function c(e,t,{isSortable:n=!1}={}){let i=n?`; script-src 'sha256-${(0,r.hash)(`sha256`,a,`base64`)}'`:``,o=s.utils.escapeHtml(e);return`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${i}">
<title>${o}</title>
<style>
:root { color-scheme: light dark; --line: #8884; --shade: #8881; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
header { opacity: .7; border-bottom: 1px solid var(--line); padding-bottom: .5rem; }
main > p:first-child { font-size: 1.35rem; }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0; }
th, td { border: 1px solid var(--line); padding: .35rem .8rem; text-align: left; vertical-align: top; }
th, code, pre { background: var(--shade); }
code { font: .88em ui-monospace, monospace; padding: .15em .35em; border-radius: 5px; }
td code { white-space: nowrap; }
pre { padding: .6rem 0; border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
pre code { background: none; padding: 0; }
pre span { display: block; padding: 0 .8rem; }
.added { background: #2da44e26; }
.removed { background: #cf222e26; }
summary { cursor: pointer; font-weight: 600; margin: 1rem 0; }
th button { all: unset; cursor: pointer; outline: revert; }
th button::after { content: '\\a0↕'; opacity: .4; }
th[aria-sort=ascending] button::after { content: '\\a0↑'; opacity: 1; }
th[aria-sort=descending] button::after { content: '\\a0↓'; opacity: 1; }
</style>
<header>${o}</header>
<main>
${s.render(t).replaceAll(`<details>`,`<details open>`)}</main>
${n?`<script>${a}<\/script>
`:``}</html>`}})};