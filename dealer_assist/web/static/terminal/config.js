// What the page was told of the casino and the table.

export const config = JSON.parse(document.body.dataset.config);
export const csrfToken = document.body.dataset.csrf;
