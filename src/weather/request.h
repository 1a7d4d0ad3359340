/* What a scene asks of its weather file. */
#ifndef WEATHER_REQUEST_H
#define WEATHER_REQUEST_H

#include "scene/scene.h"
#include "weather/file/weather_file.h"

/* The scene must outlive the request. A place that it names overrules the locator. */
flurry_status request_of(const Scene *scene, SiteLocator locator, WeatherRequest *request,
                         flurry_error *error);

#endif
