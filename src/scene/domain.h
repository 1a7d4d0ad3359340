/* The rules that join a domain's keys. */
#ifndef SCENE_DOMAIN_H
#define SCENE_DOMAIN_H

#include "scene/json/reader.h"
#include "scene/settings.h"

flurry_status domain_check(Reader *reader, const DomainSettings *domain);

#endif
