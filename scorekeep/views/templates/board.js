async function follow(version) {
  const answer = await ask("", { headers: { "If-None-Match": version } });
  setTimeout(follow, 700, answer ? answer.tag : version);
  if (answer && answer.status === 200) {
    const page = new DOMParser().parseFromString(answer.text, "text/html");
    patch(document.getElementById("board"), page.getElementById("board"));
    document.title = page.title;
  }
}

follow('""');
