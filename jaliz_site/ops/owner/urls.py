from django.urls import path

from jaliz_site.ops.owner import views

urlpatterns = [
    path("setup/<slug:secret>/", views.setup, name="setup"),
    path("owner/", views.owner_page, name="owner"),
    path("owner/test/", views.run_test, name="owner_test"),
]
