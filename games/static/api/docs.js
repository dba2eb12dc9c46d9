// The API's documentation page: the Swagger UI that comes with django-ninja, kept from asking any other host.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#swagger-ui", validatorUrl: null, defaultModelsExpandDepth: 0 });
