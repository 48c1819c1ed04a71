// Tells the server the browser's time zone. The time itself always comes from the server.

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/** @returns {string | undefined} */
function reportedZone() {
  return document.cookie.match(/(?:^|; )zone=([^;]*)/)?.[1];
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && zone !== reportedZone()) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `zone=${zone}; Path=/; Max-Age=${YEAR_IN_SECONDS}; SameSite=Lax${secure}`;
  // Reload a page whose dates were drawn for another zone, unless cookies are blocked.
  const drawnFor = document.querySelector("[data-needs-zone]")?.getAttribute("data-needs-zone");
  if (drawnFor && drawnFor !== zone && zone === reportedZone()) location.reload();
}
